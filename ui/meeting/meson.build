ui_sources += files('forms.c', 'log-view.c')
ui_sources += gnome.compile_resources('meeting-resources', 'meeting.gresource.xml', c_name: 'meeting')
