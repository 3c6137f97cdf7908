package io.canopy.bench.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.knowm.xchart.AnnotationText;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a figure: lines over numbers, and points side by side over categories. */
record Plot(
    String title,
    String xLabel,
    String yLabel,
    List<String> categories,
    Map<String, TreeMap<Double, Double>> series) {
  private static final int WIDTH = 1000;
  private static final int HEIGHT = 520;

  /** How many pixels below the axis a category's name stands. */
  private static final int NAME_DROP = 10;

  /** An axis is logarithmic if its greatest value is more than this many times its least. */
  private static final double WIDE_SPAN = 30;

  /** In widths of a category, so that equal values do not hide each other. */
  private static final double SERIES_APART = 0.08;

  /** Okabe and Ito's colours, which the colour-blind can tell apart. */
  private static final Color[] COLOURS =
      IntStream.of(0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000, 0x999999)
          .mapToObj(Color::new)
          .toArray(Color[]::new);

  private static final BasicStroke SOLID = new BasicStroke(2);
  private static final BasicStroke DASHED =
      new BasicStroke(2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {8, 8}, 0);

  /** Series often coincide, so the third and fourth let the first two show through. */
  private static final BasicStroke[] LINES = {SOLID, SOLID, DASHED, DASHED, SOLID, SOLID};

  private static final Marker[] MARKERS = {
    SeriesMarkers.SQUARE,
    SeriesMarkers.CIRCLE,
    SeriesMarkers.DIAMOND,
    SeriesMarkers.TRIANGLE_UP,
    SeriesMarkers.TRIANGLE_DOWN,
    SeriesMarkers.CROSS
  };

  void write(Path file) throws IOException {
    XYChart chart = new XYChart(WIDTH, HEIGHT);
    chart.setTitle(title);
    chart.setXAxisTitle(xLabel);
    chart.setYAxisTitle(yLabel);
    XYStyler style = chart.getStyler();
    style.setChartBackgroundColor(Color.WHITE);
    style.setPlotGridLinesColor(new Color(0xE0E0E0));
    style.setSeriesColors(COLOURS);
    style.setSeriesLines(LINES);
    style.setSeriesMarkers(MARKERS);
    style.setMarkerSize(categories.isEmpty() ? 10 : 13);
    scaleX(style);
    scaleY(style);
    nameCategories(chart);
    double offset = categories.isEmpty() ? 0 : -SERIES_APART * (series.size() - 1) / 2;
    for (Map.Entry<String, TreeMap<Double, Double>> entry : series.entrySet()) {
      double shift = offset;
      chart.addSeries(
          entry.getKey(),
          entry.getValue().keySet().stream().map(x -> x + shift).toList(),
          List.copyOf(entry.getValue().values()));
      offset += categories.isEmpty() ? 0 : SERIES_APART;
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      ChartEncoder.saveChart(chart, out, "png");
    }
  }

  private void scaleX(XYStyler style) {
    if (categories.isEmpty()) {
      style.setXAxisLogarithmic(isWide(all(TreeMap::keySet)));
      style.setXAxisTickLabelsFormattingFunction(Digits::print);
      return;
    }
    style.setDefaultSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
    style.setPlotGridVerticalLinesVisible(false);
    style.setXAxisMin(-0.5);
    style.setXAxisMax(categories.size() - 0.5);
    style.setXAxisTicksVisible(false);
  }

  /** Ticks cannot be placed by hand, so the names stand in the margin under the lowest value. */
  private void nameCategories(XYChart chart) {
    chart.getStyler().setAnnotationTextFont(chart.getStyler().getAxisTickLabelsFont());
    double foot = chart.getStyler().getYAxisMin();
    for (int i = 0; i < categories.size(); i++) {
      chart.addAnnotation(
          new AnnotationText(categories.get(i), i, foot, false) {
            @Override
            public void paint(Graphics2D canvas) {
              canvas.translate(0, NAME_DROP);
              super.paint(canvas);
              canvas.translate(0, -NAME_DROP);
            }
          });
    }
  }

  private void scaleY(XYStyler style) {
    TreeSet<Double> values = all(TreeMap::values);
    style.setYAxisTickLabelsFormattingFunction(Digits::print);
    if (isWide(values)) {
      style.setYAxisLogarithmic(true);
      style.setYAxisMin(Math.pow(10, Math.floor(Math.log10(values.first()))));
      style.setYAxisMax(Math.pow(10, Math.ceil(Math.log10(values.last()))));
    } else {
      style.setYAxisMin(Math.min(0.0, values.first()));
    }
  }

  private TreeSet<Double> all(Function<TreeMap<Double, Double>, Collection<Double>> coordinate) {
    TreeSet<Double> all = new TreeSet<>();
    series.values().forEach(points -> all.addAll(coordinate.apply(points)));
    return all;
  }

  private static boolean isWide(TreeSet<Double> values) {
    return values.first() > 0 && values.last() / values.first() > WIDE_SPAN;
  }
}
