"""The OpenCV and NumPy script that `clbench stack` times beside clstack.

Usage: stack_peer.py mean|max|median|sigma|align|ecc OUT.png VIDEO...
Sigma clipping is one round about the mean, which is less work than clstack's.
"""
import glob
import sys

import cv2
import numpy as np

SER_HEADER_BYTES = 178
FITS_HEADER_BYTES = 2880
MIDDLE = 256
ECC_SHRINK = 4
BAND_BYTES = 4 << 20  # NumPy is quickest on pieces that stay in the cache


def read_fits(path):
    """Only as clbench writes it, and on the 8-bit scale."""
    cards = np.fromfile(path, "S80", 5)
    width, height = (int(card[10:30]) for card in cards[3:])
    counts = np.fromfile(path, ">i2", width * height, offset=FITS_HEADER_BYTES)
    return (np.float32(counts).reshape(height, width)[::-1] + 32768) / 257


def read_frames(paths):
    for path in paths:
        if path.endswith(".ser"):
            width, height, _, count = np.fromfile(path, "<i4", 4, offset=26)
            yield from np.asarray(np.memmap(path, "u1", "r", SER_HEADER_BYTES, (count, height, width)))
            continue
        if path.endswith(".fit"):
            yield from map(read_fits, sorted(glob.glob(path.replace("%05d", "*"))))
            continue
        video = cv2.VideoCapture(path)
        while (frame := video.read()[1]) is not None:
            yield frame


def align(frames):
    """Measures on the middle of the frame only: the whole of it takes several times as long."""
    window = reference = None
    for frame in frames:
        height, width = frame.shape[:2]
        top, left = max(0, height - MIDDLE) // 2, max(0, width - MIDDLE) // 2
        middle = frame[top:top + MIDDLE, left:left + MIDDLE]
        middle = np.float32(middle if middle.ndim == 2 else cv2.cvtColor(middle, cv2.COLOR_BGR2GRAY))
        if window is None:
            window = cv2.createHanningWindow(middle.shape[::-1], cv2.CV_32F)
            reference = middle * window
        (x, y), _ = cv2.phaseCorrelate(reference, middle * window)
        yield cv2.warpAffine(frame, np.float32([[1, 0, -x], [0, 1, -y]]), (width, height),
                             borderMode=cv2.BORDER_REPLICATE)


def align_ecc(frames):
    """Measures on shrunk frames, from where the last one was, and resamples linearly. Full size and
    a Lanczos filter, as clstack has, take several times as long."""
    reference, warp = None, np.eye(2, 3, dtype="f4")
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 50, 1e-4)
    for frame in frames:
        gray = frame if frame.ndim == 2 else cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        small = np.float32(cv2.resize(gray, None, fx=1 / ECC_SHRINK, fy=1 / ECC_SHRINK, interpolation=cv2.INTER_AREA))
        if reference is None:
            reference = small
        _, warp = cv2.findTransformECC(reference, small, warp, cv2.MOTION_EUCLIDEAN, until)
        middle = np.full(2, (ECC_SHRINK - 1) / 2)
        whole = np.column_stack([warp[:, :2], ECC_SHRINK * warp[:, 2] + middle - warp[:, :2] @ middle])
        yield cv2.warpAffine(frame, whole, gray.shape[::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                             borderMode=cv2.BORDER_REPLICATE)


def mean(frames):
    total, count = np.float32(next(frames)), 1
    for frame in frames:
        cv2.accumulate(frame, total)
        count += 1
    return total / count


def brightest(frames):
    result = next(frames).copy()
    for frame in frames:
        cv2.max(result, frame, result)
    return result


def by_bands(frames, combine):
    frames = list(frames)
    rows = max(1, BAND_BYTES // (len(frames) * frames[0][0].size))
    return np.concatenate([combine(np.stack([frame[top:top + rows] for frame in frames]))
                           for top in range(0, len(frames[0]), rows)])


def clip(band):
    band = np.float32(band)
    distance = band - band.mean(0)
    distance *= distance
    kept = distance <= 9 * distance.mean(0)
    return (band * kept).sum(0) / kept.sum(0)


METHODS = {
    "mean": mean,
    "max": brightest,
    "median": lambda frames: by_bands(frames, lambda band: np.median(band, 0, overwrite_input=True)),
    "sigma": lambda frames: by_bands(frames, clip),
    "align": lambda frames: mean(align(frames)),
    "ecc": lambda frames: mean(align_ecc(frames)),
}
picture = METHODS[sys.argv[1]](read_frames(sys.argv[3:]))
cv2.imwrite(sys.argv[2], np.uint16(np.float32(picture) * 257 + 0.5), [cv2.IMWRITE_PNG_COMPRESSION, 0])
