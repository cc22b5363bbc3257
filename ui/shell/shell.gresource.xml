<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/shell">
    <file preprocess="xml-stripblanks">preferences-window.ui</file>
    <file preprocess="xml-stripblanks">welcome.ui</file>
  </gresource>
  <gresource prefix="/org/fagan/Fagan">
    <file>icons/scalable/apps/org.fagan.Fagan.svg</file>
  </gresource>
</gresources>
