package io.zferry.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A record length that is only the copybook's is held against the data. */
class RecordLengthTest {
  private static final Reader BRANCHES = Reader.of("01 R. 05 CODE-1 PIC X(6). 05 NAME PIC X(34).");
  private static final String[] WORDS = {
    "BRANCH", "OFFICE", "ST JOHN", "A", "NORTH-EAST", "12 HIGH ST", "Müller", ""
  };

  private static byte[] records(int count, int length, IntFunction<String> text) {
    return IntStream.range(0, count)
        .mapToObj(
            number ->
                String.format(Locale.ROOT, "%-" + length + "." + length + "s", text.apply(number)))
        .collect(Collectors.joining())
        .getBytes(CodePage.IBM037.charset());
  }

  private static String branch(int number) {
    return String.format(Locale.ROOT, "K%05d%s %d", number, WORDS[number % 5], 7 * number);
  }

  @ParameterizedTest
  @CsvSource({
    "400, 50",
    "8, 50",
    "40, 41",
    "80, 39",
    "400, 30",
    "2, 80",
    "100, 80",
    "30, 120",
    "100, 100",
    "100, 20",
    "40, 133"
  })
  void textOfAnotherLengthIsRefusedWithTheRightOne(int count, int length) throws IOException {
    byte[] data = records(count, length, RecordLengthTest::branch);
    for (byte[] file : List.of(data, Transfers.gzip(data))) {
      assertThatThrownBy(() -> BRANCHES.read(file))
          .hasMessageContaining("set --lrecl " + length + ",");
    }
    assertThat(BRANCHES.with("lrecl=" + length).read(data).rows()).hasSize(count);
  }

  @Test
  void recordsTwiceAsLongAreFoundWhereTheirSecondHalfHasData() {
    byte[] data =
        records(
            50,
            80,
            number -> String.format(Locale.ROOT, "%-40sSOMEWHERE %d", branch(number), number));
    assertThatThrownBy(() -> BRANCHES.read(data)).hasMessageContaining("set --lrecl 80,");
  }

  @ParameterizedTest
  @CsvSource({"0, X'00'", "64, spaces"})
  void aRunOfPaddingNeverBecomesRows(int fill, String named) {
    byte[] padding = new byte[80];
    Arrays.fill(padding, (byte) fill);
    byte[] data = Transfers.join(List.of(records(4000, 40, RecordLengthTest::branch), padding));
    assertThatThrownBy(() -> BRANCHES.with("split-size=160040").read(data))
        .hasMessageContainingAll("record 4001", named, "--lrecl 40");
    assertThat(BRANCHES.with("lrecl=40").read(data).rows()).hasSize(4002);
    assertThat(BRANCHES.read(Arrays.copyOf(data, 4001 * 40)).rows()).hasSize(4001);
  }

  @Test
  void theSuggestedLengthIsNotOneThatMakesRowsOfPadding() {
    Reader reader = Reader.of("01 R. 05 N PIC 999. 05 T PIC X(6).");
    assertThatThrownBy(() -> reader.read(records(2, 20, number -> "00" + number + "NUT")))
        .hasMessageContaining("--lrecl 20.");
  }

  @Test
  void ignoringSurplusIsSuggestedOnlyWhereNothingIsShifted() {
    Reader reader = Reader.of("01 R. 05 A PIC X(6). 05 B PIC X(8).");
    assertThatThrownBy(
            () -> reader.with("lrecl=17").read(records(20, 17, number -> "K00001WASHERS 123")))
        .hasMessageContaining("--ignore-surplus");
    assertThatThrownBy(
            () -> reader.with("lrecl=17").read(records(20, 17, number -> "K00001123WASHERSX")))
        .hasMessageContaining("shifted")
        .hasMessageNotContaining("--ignore-surplus");
    assertThatThrownBy(
            () -> reader.with("lrecl=28").read(records(20, 14, number -> "K00001WASHER")))
        .hasMessageContaining("--lrecl 14")
        .hasMessageNotContaining("--ignore-surplus");
    assertThatThrownBy(
            () ->
                Reader.of("01 R. 05 A PIC X. 05 N PIC 99.", "lrecl=4")
                    .read(records(9, 4, number -> "AB12")))
        .hasMessageNotContaining("--ignore-surplus");
  }

  @Test
  void ebcdicIsNotReadAsAnotherFamily() {
    byte[] data = records(3, 40, RecordLengthTest::branch);
    for (String page : List.of("ISO-8859-1", "windows-1251", "Shift_JIS")) {
      assertThatThrownBy(() -> BRANCHES.with("encoding=" + page).read(data))
          .hasMessageContaining("looks like EBCDIC");
    }
    Reader full = Reader.of("01 R. 05 A PIC X(10).");
    assertThat(
            full.with("encoding=1251")
                .read("ПЕТРОПАВЛОвсктаганрог".repeat(10).getBytes(Charset.forName("windows-1251")))
                .rows())
        .hasSize(21);
    assertThat(
            full.with("encoding=Shift_JIS")
                .read("東京\u3000\u3000\u3000".repeat(10).getBytes(Charset.forName("Shift_JIS")))
                .rows())
        .hasSize(10);
  }

  /** -Dlayouts=100000 runs the long form, and prints how many wrong lengths were found. */
  @Test
  void validFilesRaiseNoAlarmAndMostWrongLengthsDo() {
    int runs = Integer.getInteger("layouts", 200);
    int found = 0;
    int exact = 0;
    List<Integer> alarms = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      Random random = new Random(run * 0x9E3779B97F4A7C15L);
      int[] widths = random.ints(1 + random.nextInt(7), 1, 25).toArray();
      int[] kinds = random.ints(widths.length, 0, 4).toArray();
      int length = IntStream.of(widths).sum();
      Reader reader =
          Reader.of(
              "01 R."
                  + IntStream.range(0, widths.length)
                      .mapToObj(i -> " 05 F" + i + " PIC X(" + widths[i] + ").")
                      .collect(Collectors.joining()),
              "framing=fixed");
      IntFunction<String> record =
          number ->
              IntStream.range(0, widths.length)
                  .mapToObj(i -> value(kinds[i], widths[i], number, i == 0, random))
                  .collect(Collectors.joining());
      byte[] valid = records(1 + random.nextInt(random.nextBoolean() ? 12 : 200), length, record);
      try {
        reader.read(valid);
      } catch (ZferryException alarm) {
        alarms.add(run);
      }
      int other = length + 1 + random.nextInt(40);
      byte[] longer = records(Math.max(length, 20 / length * length), other, record);
      String refusal = String.valueOf(catchThrowable(() -> reader.read(longer)));
      found += refusal.contains("--lrecl") ? 1 : 0;
      exact += refusal.contains("set --lrecl " + other + ",") ? 1 : 0;
    }
    System.out.printf(
        "%d layouts: false alarms %s, %d wrong lengths refused, %d with the right length%n",
        runs, alarms, found, exact);
    assertThat(alarms).isEmpty();
    assertThat(exact).isGreaterThan(runs * 8 / 10);
  }

  /** A key, a word in turn, a word at random, or a number with spaces before it. */
  private static String value(int kind, int width, int number, boolean required, Random random) {
    int words = WORDS.length - (required ? 1 : 0);
    String text =
        switch (kind) {
          case 0 -> String.format(Locale.ROOT, "%0" + width + "d", number);
          case 1 -> WORDS[number % (2 + width % 5)];
          case 2 -> WORDS[random.nextInt(words)] + " " + WORDS[random.nextInt(WORDS.length)];
          default -> String.format(Locale.ROOT, "%" + width + "d", random.nextInt(100_000));
        };
    return String.format(Locale.ROOT, "%-" + width + "." + width + "s", text);
  }
}
