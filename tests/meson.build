# The system's Python comes first, because it is the one that has Debian's pyatspi.
python = find_program('/usr/bin/python3', 'python3')

driver_env = {
  'FAGAN': fagan.full_path(),
  'PYTHONPATH': meson.current_source_dir(),
  'G_SLICE': 'always-malloc', # or GLib hides leaks from the sanitizers
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt',
  'PYTHONDONTWRITEBYTECODE': '1',
}

subdir('unit')
subdir('fuzz')
subdir('cli')
if get_option('gui')
  subdir('desktop')
  subdir('install')
endif
