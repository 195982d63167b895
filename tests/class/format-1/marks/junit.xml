<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="doejane_1234" tests="1" failures="0" errors="0">
<testcase classname="doejane_1234" name="3.2 Any number of work-items"><properties><property name="points" value="10"/><property name="max_points" value="10"/></properties></testcase>
</testsuite>
<testsuite name="roeray_88" tests="1" failures="1" errors="0">
<testcase classname="roeray_88" name="3.2 Any number of work-items"><properties><property name="points" value="8"/><property name="max_points" value="10"/></properties><failure message="todo"></failure></testcase>
</testsuite>
</testsuites>
