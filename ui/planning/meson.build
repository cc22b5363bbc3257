ui_sources += files('changes.c', 'planning.c', 'summary-view.c')
ui_sources += gnome.compile_resources('planning-resources', 'planning.gresource.xml', c_name: 'planning')
