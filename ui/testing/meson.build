ui_sources += files('criteria-chart.c', 'forms.c', 'results.c', 'run-window.c')
ui_sources += gnome.compile_resources('testing-resources', 'testing.gresource.xml',
  c_name: 'testing',
)
