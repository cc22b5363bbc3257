ui_sources += files(
  'clock-bar.c', 'console.c', 'desk.c', 'forms.c', 'keyboard.c', 'keys.c', 'legend.c',
  'note-panel.c', 'readiness.c', 'undo.c', 'verdict.c',
)
ui_sources += gnome.compile_resources('meeting-resources', 'meeting.gresource.xml',
  c_name: 'meeting',
)
