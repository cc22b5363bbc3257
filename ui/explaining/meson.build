ui_sources += files('explainer.c', 'graph-painter.c', 'graph-view.c', 'insight-list.c', 'pane.c')
ui_sources += gnome.compile_resources('explaining-resources', 'explaining.gresource.xml',
  c_name: 'explaining',
)
