ui_sources += files(
  'about.c', 'access.c', 'preferences-window.c', 'preferences.c', 'recents.c', 'shortcuts.c',
  'welcome.c',
)
ui_sources += gnome.compile_resources('shell-resources', 'shell.gresource.xml',
  c_name: 'shell',
  source_dir: ['.', '../../data'],
)
