#!/bin/sh
# The picture that a run of chapter 5 writes, and the chapter on a machine without FFmpeg.
set -u
. tests/support/workspace.sh
mean=05-video-stacking/2-mean
picture=$CLBOOK_WORKSPACE/runs/5.2.bmp

# The mean difference between neighbouring pixels, in the panel that starts at this column.
grain() {
    ffmpeg -v error -i "$picture" -vf "crop=256:192:$1:0" -pix_fmt gray -f rawvideo - | od -An -v -tu1 |
        awk '{ for (i = 2; i <= NF; i++) { d = $i - $(i - 1); sum += d < 0 ? -d : d; n++ } }
             END { print int(sum / n) }'
}

case_gain() {
    title='64 frames gain 18 dB, and the picture shows it'
    exits 0 "$clbook" run 5.2 --from solutions
    says 'Wrote runs/5.2.bmp' 'a gain of 18.'
    holds [ "$(grain 0)" -ge 20 ]
    holds [ "$(grain 264)" -le 4 ]
}

case_wrong_picture() {
    title="the picture is the student's own, even when it is wrong"
    tests/prepare.sh $mean "$CLBOOK_WORKSPACE/exercises" "$home/solutions/$mean/mistakes/uchar-sum.patch"
    exits 0 "$clbook" run 5.2
    says 'a loss of'
}

case_no_libraries() {
    title='an exercise whose libraries are missing is skipped'
    bare=$scratch/bare/build
    mkdir -p "$bare/bin"
    ln -s "$home/solutions" "$scratch/bare"
    cp "$clbook" "$bare/bin"
    ln -s "$(dirname "$clbook")/../libexec" "$bare"
    exits 0 "$bare/bin/clbook" check --json "$scratch/json" 5.1
    says "needs FFmpeg's libraries" 'make setup WITH=video'
    reports '.exercises[0].status == "skipped"'
}

run_cases
