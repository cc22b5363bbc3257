ui_sources += files(
  'asides.c', 'forms.c', 'signers.c', 'status.c', 'team-page.c',
)
ui_sources += gnome.compile_resources('sharing-resources', 'sharing.gresource.xml',
  c_name: 'sharing',
)
