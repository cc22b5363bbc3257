project('fagan', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
cc = meson.get_compiler('c')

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

subdir('app')
if get_option('gui')
  subdir('ui')
endif
subdir('tests')
