<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridwright-level">
    <comment>Gridwright level</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gridwright"/>
    <glob pattern="*.level.ron" weight="60"/>
  </mime-type>
</mime-info>
