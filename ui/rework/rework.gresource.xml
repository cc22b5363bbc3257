<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan/rework">
    <file>rework.css</file>
    <file preprocess="xml-stripblanks">fixes-view.ui</file>
  </gresource>
</gresources>
