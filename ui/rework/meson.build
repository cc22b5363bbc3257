ui_sources += files(
  'comparison.c', 'fix-form.c', 'fixes-view.c', 'forms.c', 'items.c', 'standing.c', 'unified.c',
)
ui_sources += gnome.compile_resources('rework-resources', 'rework.gresource.xml',
  c_name: 'rework',
)
