on_a_screen = find_program('on-a-screen')

foreach name : [
  'access', 'bad_input', 'calendar', 'console', 'explaining', 'finding', 'fixes', 'main_job',
  'meeting', 'notes', 'planning', 'priorities', 'reading', 'reports', 'sharing', 'shell', 'summary',
  'team', 'testing', 'tutorial', 'unsaved',
]
  test(name, on_a_screen,
    args: [python.full_path(), files('test_@0@.py'.format(name))],
    env: driver_env + {
      'FAGAN_GTK': fagan_gtk.full_path(),
      'FAGAN_SCREEN': name == 'access' ? '1024x600' : '1280x800',
      'PYTHONPATH': meson.project_source_root() / 'tests' + ':' + meson.project_source_root() / 'tests/cli',
    },
    depends: [fagan, fagan_gtk, formats_module, whitebox, warden, schemas],
    protocol: 'tap',
    suite: 'desktop',
    timeout: 400,
    priority: 1,
  )
endforeach

test('tiles',
  executable('test-tiles', 'test-tiles.c', '../../ui/priorities/tiles.c',
    include_directories: '../../ui',
    dependencies: core,
  ),
  protocol: 'tap',
  suite: 'desktop',
)
