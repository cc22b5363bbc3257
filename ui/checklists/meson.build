ui_sources += files('checklists-page.c', 'policy-page.c', 'question.c')
ui_sources += gnome.compile_resources('checklists-resources', 'checklists.gresource.xml', c_name: 'checklists')
