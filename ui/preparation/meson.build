ui_sources += files(
  'checklist-view.c', 'code-view.c', 'composer.c', 'definitions-view.c', 'forms.c', 'scope-view.c',
  'search-bar.c', 'timer.c',
)
ui_sources += gnome.compile_resources('preparation-resources', 'preparation.gresource.xml',
  c_name: 'preparation',
)
