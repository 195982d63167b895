# Every suite here draws the stacker's sample scene.
include stacker/sample/sample.mk
