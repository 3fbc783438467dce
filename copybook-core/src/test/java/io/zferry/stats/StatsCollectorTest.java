package io.zferry.stats;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.ListColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.WideColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatsCollectorTest {
  private static final ColumnType WIDE = ColumnType.decimal(38, 0);
  private static final BigInteger WIDEST = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 53, 54, 63, 64, 65, 100, 127})
  void sumsAndBoundsAgreeWithBigIntegers(int bits) {
    Random random = new Random(bits);
    ColumnType type = bits < 64 ? ColumnType.INTEGER : WIDE;
    for (int trial = 0; trial < 60; trial++) {
      int signs = trial % 3;
      double nulls = new double[] {0, 0.3, 0.99, 1}[trial % 4];
      List<BigInteger> all = new ArrayList<>();
      StatsCollector[] tallies = {tally(type), tally(type)};
      for (int batch = 0; batch < 6; batch++) {
        List<@Nullable BigInteger> values = new ArrayList<>();
        for (int row = random.nextInt(1100); row > 0; row--) {
          BigInteger size = new BigInteger(bits, random).min(WIDEST);
          boolean minus = signs == 0 || (signs == 1 && random.nextBoolean());
          values.add(random.nextDouble() < nulls ? null : minus ? size.negate() : size);
        }
        add(tallies[batch % 2], bits < 64 ? longs(values) : wides(values));
        values.stream().filter(Objects::nonNull).forEach(all::add);
      }
      ColumnTotals found = tallies[0].totals().plus(tallies[1].totals()).columns().get(0);
      assertThat(found.values() - found.nulls()).isEqualTo(all.size());
      assertThat(found.total())
          .isEqualTo(new BigDecimal(all.stream().reduce(BigInteger.ZERO, BigInteger::add)));
      assertThat(found.bounds())
          .isEqualTo(all.isEmpty() ? null : new Bounds(Collections.min(all), Collections.max(all)));
    }
  }

  @Test
  void theEndsOfLongAreExact() {
    BigInteger least = BigInteger.valueOf(Long.MIN_VALUE);
    BigInteger greatest = BigInteger.valueOf(Long.MAX_VALUE);
    ColumnTotals found =
        of(ColumnType.INTEGER, longs(Arrays.asList(least, least, null, least, greatest)));
    assertThat(found.total()).isEqualTo("-18446744073709551617");
    assertThat(found.bounds()).isEqualTo(new Bounds(least, greatest));
  }

  @Test
  void doublesSumExactlyAndNullsAreInNoRange() {
    double[] values = {-1e300, -0.1, -Double.MIN_VALUE, -2.5};
    ColumnTotals found = of(ColumnType.DOUBLE, doublesAndANull(values));
    assertThat(found.total())
        .isEqualByComparingTo(
            Arrays.stream(values)
                .mapToObj(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add));
    assertThat(spelt(ColumnType.DOUBLE, found)).containsExactly("-1.0E300", "-4.9E-324");
    assertThat(of(ColumnType.DOUBLE, doublesAndANull(99.5, 0.5)).total()).isEqualTo("100");
  }

  @Test
  void infinityIsABoundAndNanIsNone() {
    Column column = doublesAndANull(Double.NaN, 2, Double.POSITIVE_INFINITY);
    assertThat(spelt(ColumnType.DOUBLE, of(ColumnType.DOUBLE, column)))
        .containsExactly("2.0", "Infinity");
  }

  @Test
  void datesAndTimesHaveARangeAndNoTotal() {
    Column column = longs(Arrays.asList(BigInteger.valueOf(-1), null, BigInteger.valueOf(-365)));
    assertThat(of(ColumnType.DATE, column).total()).isNull();
    assertThat(spelt(ColumnType.DATE, of(ColumnType.DATE, column)))
        .containsExactly("1969-01-01", "1969-12-31");
    assertThat(spelt(ColumnType.TIMESTAMP, of(ColumnType.TIMESTAMP, column)))
        .containsExactly("1969-12-31T23:59:59.999635", "1969-12-31T23:59:59.999999");
  }

  @Test
  void textHasLengthsInWhichANullIsNotEmpty() {
    StatsCollector tally = tally(ColumnType.TEXT);
    add(tally, texts(5, -1, 7));
    assertThat(tally.totals().columns().get(0).bounds()).isEqualTo(Bounds.of(5, 7));
    add(tally, texts(6, 9));
    add(tally, texts(0));
    assertThat(tally.totals().columns().get(0).bounds()).isEqualTo(Bounds.of(0, 9));
    assertThat(of(ColumnType.TEXT, texts(-1)).bounds()).isNull();
  }

  @Test
  void aListCountsItsItems() {
    StatsCollector tally =
        tally(ColumnType.list(List.of(new ColumnSpec("T", ColumnType.TEXT, "")), 9));
    add(
        tally,
        new ListColumn(new int[] {0, 1, 4}, new StructColumn(List.of(texts(1, 2, 3, -1)), 4), 2));
    assertThat(tally.totals().columns())
        .containsExactly(
            new ColumnTotals(2, 0, 0, null, Bounds.of(1, 3)),
            new ColumnTotals(4, 1, 0, null, Bounds.of(1, 3)));
  }

  @Test
  void totalsOfAWideTableTravelWholeAndSmall() throws IOException, ClassNotFoundException {
    List<ColumnTotals> columns = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      columns.add(
          new ColumnTotals(
              100_000,
              i,
              0,
              BigDecimal.valueOf(-i * 1_000_000_007L, 2),
              Bounds.of(-i, 999_999_999)));
    }
    columns.add(new ColumnTotals(1, 1, 1, null, null));
    columns.add(of(ColumnType.DOUBLE, doublesAndANull(Double.MAX_VALUE, Double.MIN_VALUE)));
    TableTotals totals = new TableTotals(100_000, columns);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(totals);
    }
    assertThat(bytes.size()).isLessThan(40 * 3000);
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(totals);
  }

  private static StatsCollector tally(ColumnType type) {
    return new StatsCollector(new TableSchema(List.of(new ColumnSpec("A", type, ""))));
  }

  private static void add(StatsCollector tally, Column column) {
    tally.add(new StructColumn(List.of(column), column.size()));
  }

  private static ColumnTotals of(ColumnType type, Column column) {
    StatsCollector tally = tally(type);
    add(tally, column);
    return tally.totals().columns().get(0);
  }

  private static List<String> spelt(ColumnType type, ColumnTotals totals) {
    Bounds bounds = requireNonNull(totals.bounds());
    return List.of(Bounds.spell(type, bounds.least()), Bounds.spell(type, bounds.greatest()));
  }

  private static Column longs(List<@Nullable BigInteger> values) {
    LongColumn column = new LongColumn();
    return fill(column, values, (row, value) -> column.values()[row] = value.longValueExact());
  }

  private static Column wides(List<@Nullable BigInteger> values) {
    WideColumn column = new WideColumn();
    return fill(
        column,
        values,
        (row, value) -> {
          column.high()[row] = value.shiftRight(64).longValue();
          column.low()[row] = value.longValue();
        });
  }

  private static Column fill(
      Column column, List<@Nullable BigInteger> values, BiConsumer<Integer, BigInteger> setter) {
    column.reset(values.size());
    for (int row = 0; row < values.size(); row++) {
      BigInteger value = values.get(row);
      if (value == null) {
        column.setNull(row);
      } else {
        setter.accept(row, value);
      }
    }
    return column;
  }

  private static Column doublesAndANull(double... values) {
    DoubleColumn column = new DoubleColumn();
    column.reset(values.length + 1);
    System.arraycopy(values, 0, column.values(), 0, values.length);
    column.setNull(values.length);
    return column;
  }

  /** Texts of these lengths, where -1 is a NULL. */
  private static Column texts(int... lengths) {
    BytesColumn column = new BytesColumn();
    column.reset(lengths.length);
    System.arraycopy(lengths, 0, column.lengths(), 0, lengths.length);
    IntStream.range(0, lengths.length).filter(row -> lengths[row] < 0).forEach(column::setNull);
    return column;
  }
}
