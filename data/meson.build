man_folder = get_option('mandir') / 'man1'

man_page = custom_target('fagan.1',
  input: 'fagan.1.in',
  output: 'fagan.1',
  command: [man_page_writer, '@INPUT@'],
  capture: true,
  install: true,
  install_dir: man_folder,
)
install_data('fagan.bash',
  rename: 'fagan',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

if not get_option('gui')
  subdir_done()
endif

# With its whole path, because a desktop's PATH seldom holds a prefix of one's own.
desktop_file = i18n.merge_file(
  input: configure_file(
    input: application_id + '.desktop.in',
    output: application_id + '.desktop.in',
    configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  ),
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)
metainfo = i18n.merge_file(
  input: application_id + '.metainfo.xml',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

install_man('fagan-gtk.1')
install_subdir('icons', strip_directory: true, install_dir: get_option('datadir') / 'icons/hicolor')
install_data(application_id + '.gschema.xml', install_dir: schema_folder)
schemas = gnome.compile_schemas(build_by_default: true, depend_files: application_id + '.gschema.xml')
gnome.post_install(glib_compile_schemas: true)
