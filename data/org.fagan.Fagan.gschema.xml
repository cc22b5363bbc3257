<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="fagan">
  <enum id="org.fagan.Fagan.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <schema id="org.fagan.Fagan" path="/org/fagan/Fagan/">
    <key name="style" enum="org.fagan.Fagan.Style">
      <default>'system'</default>
      <summary>Light, dark, or as the desktop is</summary>
    </key>
    <key name="code-size" type="i">
      <range min="70" max="200"/>
      <default>100</default>
      <summary>The size of source text, in percent</summary>
    </key>
    <key name="tab-width" type="u">
      <range min="1" max="16"/>
      <default>8</default>
      <summary>The columns of a tab in source text</summary>
    </key>
    <key name="notify" type="b">
      <default>true</default>
      <summary>Notify when a sync brings something to do</summary>
    </key>
    <key name="recent-projects" type="as">
      <default>[]</default>
      <summary>The URIs of the repositories that were opened, the latest first</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The window's width and height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="panes" type="a{sv}">
      <default>{}</default>
      <summary>Where each divider was dragged to</summary>
    </key>
  </schema>
</schemalist>
