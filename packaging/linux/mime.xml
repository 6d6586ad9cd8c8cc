<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridwright-level">
    <comment>Gridwright level</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gridwright"/>
    <glob pattern="*.level.ron" weight="60"/>
  </mime-type>
  <mime-type type="application/x-gridwright-mod">
    <comment>Gridwright mod</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gridwright"/>
    <glob pattern="*.mod.ron" weight="60"/>
  </mime-type>
  <mime-type type="application/x-gridwright-project">
    <comment>Gridwright project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gridwright"/>
    <glob pattern="gridwright.ron" weight="60"/>
  </mime-type>
  <!-- Tiled's own type, for systems without Tiled. Its icon is Tiled's to give. -->
  <mime-type type="application/x-tiled-tmx">
    <comment>Tiled map</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tmx"/>
  </mime-type>
</mime-info>
