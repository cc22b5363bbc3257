project('fagan', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  # c2x is C23, under the only name that Debian 12's meson has for it.
  default_options: ['c_std=c2x', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
if not cc.version().version_compare(cc.get_id() == 'clang' ? '>= 22' : '>= 16')
  error('Fagan needs GCC 16 or clang 22, and the compiler is @0@ @1@. Name another with CC=.'.format(
    cc.get_id(), cc.version()))
endif

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DFAGAN_VERSION="@0@"'.format(meson.project_version()),
  '-DG_LOG_DOMAIN="fagan"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wformat=2', '-Wno-format-nonliteral', '-Wmissing-prototypes',
    '-Wshadow', '-Wstrict-prototypes', '-Wvla', '-Wwrite-strings',
  ),
  language: 'c',
)

# The tests start the command thousands of times, and so it starts sooner.
if get_option('b_sanitize') != 'none' and cc.get_id() == 'gcc'
  add_project_link_arguments('-static-libasan', '-static-libubsan', '-rdynamic', language: 'c')
endif

# GLib's callbacks are cast to one type, which clang would take for a fault.
if get_option('b_sanitize') != 'none' and cc.get_id() == 'clang'
  add_project_arguments('-fno-sanitize=function', language: 'c')
endif

application_id = 'org.fagan.Fagan'
schema_folder = get_option('datadir') / 'glib-2.0/schemas'

subdir('app')
subdir('data')
if get_option('gui')
  subdir('po')
  subdir('ui')
endif
if get_option('tests')
  subdir('tests')
endif

manual_folder = get_option('datadir') / 'doc/fagan'
install_subdir('docs', strip_directory: true, install_dir: manual_folder)
install_subdir('examples', install_dir: manual_folder)
