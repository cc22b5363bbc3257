ui_sources += files('fixes-view.c', 'forms.c')
ui_sources += gnome.compile_resources('rework-resources', 'rework.gresource.xml', c_name: 'rework')
