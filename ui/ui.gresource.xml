<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/fagan/Fagan">
    <file>style-hc.css</file>
    <file>style.css</file>
    <file preprocess="xml-stripblanks">forms/form.ui</file>
    <file preprocess="xml-stripblanks">pages/inspection-page.ui</file>
    <file preprocess="xml-stripblanks">pages/inspections-page.ui</file>
    <file preprocess="xml-stripblanks">pages/search-page.ui</file>
    <file preprocess="xml-stripblanks">pages/task-bar.ui</file>
    <file preprocess="xml-stripblanks">priorities/dossier-view.ui</file>
    <file preprocess="xml-stripblanks">priorities/function-map.ui</file>
    <file preprocess="xml-stripblanks">priorities/function-table.ui</file>
    <file preprocess="xml-stripblanks">priorities/history-bar.ui</file>
    <file preprocess="xml-stripblanks">priorities/priorities-page.ui</file>
    <file preprocess="xml-stripblanks">widgets/card-list.ui</file>
    <file preprocess="xml-stripblanks">widgets/source-view.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
  </gresource>
</gresources>
