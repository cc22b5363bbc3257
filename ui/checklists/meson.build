ui_sources += files(
  'checklists-page.c', 'editor.c', 'policy-page.c', 'question.c', 'questions-view.c',
  'setting-rows.c', 'upkeep.c',
)
ui_sources += gnome.compile_resources('checklists-resources', 'checklists.gresource.xml',
  c_name: 'checklists',
)
