ui_sources += files('exports.c', 'trends-page.c')
ui_sources += gnome.compile_resources('reports-resources', 'reports.gresource.xml',
  c_name: 'reports',
)
