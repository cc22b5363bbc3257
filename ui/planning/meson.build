ui_sources += files(
  'changes.c', 'documents.c', 'fields.c', 'forecast.c', 'material.c', 'offering.c', 'options.c',
  'planning.c', 'precedents.c', 'summary-view.c',
)
ui_sources += gnome.compile_resources('planning-resources', 'planning.gresource.xml',
  c_name: 'planning',
)
