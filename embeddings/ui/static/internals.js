// Where Plotly drew its axes. It offers no public way to ask, so this script, and no other, reads
// its private properties. tests/browser/test_plot.py checks the answers against the picture.

// `ranges` is what the first pair of axes shows, `box` is where they lie in pixels, and `paper` is
// the box inside the margins, which holds every panel.
export function measureAxes(graph) {
  const { xaxis, yaxis, _size: size } = graph._fullLayout;
  return {
    ranges: [[...xaxis.range], [...yaxis.range]],
    box: boxAt(xaxis._offset, yaxis._offset, xaxis._length, yaxis._length),
    paper: boxAt(size.l, size.t, size.w, size.h),
  };
}

function boxAt(left, top, width, height) {
  return { left, top, width, height, right: left + width, bottom: top + height };
}
