ui_sources += files('checklist-view.c', 'code-view.c', 'forms.c', '../widgets/inline-notes.c')
ui_sources += gnome.compile_resources('preparation-resources', 'preparation.gresource.xml', c_name: 'preparation')
