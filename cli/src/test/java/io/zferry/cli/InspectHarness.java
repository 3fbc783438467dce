package io.zferry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Makes datasets and copybooks in a folder, and inspects them. */
abstract class InspectHarness {
  static final Charset EBCDIC = Charset.forName("IBM037");

  static final String ORDERS =
      """
      01 ORDER-REC.
        05 ORDER-NO PIC 9(8).
        05 NOTE PIC X(20).
        05 AMOUNT PIC S9(7)V99 COMP-3.
        05 PLACED-DATE PIC 9(8).
      """;

  static final String BANK =
      """
      01 BANK-REC.
        05 F1 PIC X.
        05 CUSTOMER.
          10 CUST-ID PIC 9(6).
          10 TOWN PIC X(14).
        05 POSTING REDEFINES CUSTOMER.
          10 AMOUNT PIC S9(7)V99 COMP-3.
          10 TITLE PIC X(15).
        05 OPENING REDEFINES CUSTOMER.
          10 SENDER PIC X(8).
          10 EXPECTED PIC 9(5) COMP-3.
        05 CLOSING REDEFINES CUSTOMER.
          10 F2 PIC 9(7).
          10 F3 PIC S9(13)V99 COMP-3.
      """;

  @TempDir Path folder;

  /** The bytes of a record. */
  static final class Row {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Row text(String value, int length) {
      bytes.writeBytes((value + " ".repeat(length)).substring(0, length).getBytes(EBCDIC));
      return this;
    }

    Row zoned(long value, int digits) {
      return text(digits(value, digits), digits);
    }

    Row packed(long value, int digits) {
      return hex(digits(Math.abs(value), digits) + (value < 0 ? "D" : "C"));
    }

    Row hex(String digits) {
      bytes.writeBytes(HexFormat.of().parseHex(digits));
      return this;
    }

    Row described() {
      return new Row()
          .hex(
              HexFormat.of().toHexDigits(bytes.size() + 4 << 16)
                  + HexFormat.of().formatHex(bytes.toByteArray()));
    }
  }

  static String digits(long value, int count) {
    return "0".repeat(count - Long.toString(value).length()) + value;
  }

  static String day(int row, String pattern) {
    return LocalDate.of(2026, 1, 13)
        .plusDays(row % 300)
        .format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT));
  }

  static Row order(int row) {
    return new Row()
        .zoned(1000 + row, 8)
        .text(List.of("TEA", "GREEN BEANS", "OAT MILK").get(row % 3), 20)
        .packed(row % 1000 * 37L - 500, 9)
        .text(day(row, "yyyyMMdd"), 8);
  }

  static byte[] rows(int count, IntFunction<Row> row) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    IntStream.range(0, count)
        .forEach(index -> file.writeBytes(row.apply(index).bytes.toByteArray()));
    return file.toByteArray();
  }

  /** A header, so many customers and postings in turn, and a trailer. */
  static byte[] bank(int data) {
    return rows(
        data + 2,
        row -> {
          if (row == 0) {
            return new Row().text("0NIGHTLY", 9).hex(digits(data % 100_000, 5) + "F").text("", 9);
          } else if (row > data) {
            return new Row()
                .text("9", 1)
                .zoned(data + 2, 7)
                .packed(1234L * (data / 2), 15)
                .text("", 5);
          }
          return row % 2 == 1
              ? new Row().text("*", 1).zoned(row, 6).text("LEEDS", 14)
              : new Row().text("P", 1).packed(1234, 9).text("RENT", 15);
        });
  }

  String file(String name, byte[] bytes) throws IOException {
    Path path = folder.resolve(name);
    Files.createDirectories(requireNonNull(path.getParent()));
    return Files.write(path, bytes).toString();
  }

  String source(String name, String text) throws IOException {
    return file(name, text.indent(7).getBytes(UTF_8));
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  /** Inspects, and gives the options file's lines without their evidence. */
  List<String> options(String data, String... more) throws IOException {
    Ran.of(
            Stream.concat(
                    Stream.of("inspect", data, "--output", path("out.yaml"), "--replace"),
                    Stream.of(more))
                .toArray(String[]::new))
        .done();
    return Files.readAllLines(folder.resolve("out.yaml")).stream()
        .map(line -> line.replaceFirst("(?<=\\S)  # .*", "").replaceAll(" +", " ").strip())
        .toList();
  }

  String shown(String data, String copybook) {
    return Ran.of(
            "show",
            data,
            "--copybook",
            copybook,
            "--options",
            path("out.yaml"),
            "--all",
            "--format",
            "jsonl")
        .done();
  }
}
