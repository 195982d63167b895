#!/bin/sh
# Gradescope runs this once, as root, to build the autograder's image.
set -eu
cd /autograder/source/course
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends make
make setup WITH="$(cat ../packages)"
make all
