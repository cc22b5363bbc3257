i18n.gettext('fagan', preset: 'glib')
