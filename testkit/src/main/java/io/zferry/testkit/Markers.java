package io.zferry.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Looks for planted values in ASCII, EBCDIC and packed form, and in the hexadecimal of each. */
public final class Markers {
  /** Shorter pieces would turn up by chance. */
  private static final int PIECE = 9;

  private final List<String> pieces = new ArrayList<>();

  public Markers(String... values) {
    for (String value : values) {
      for (int at = 0; at + PIECE <= value.length(); at++) {
        pieces.add(value.substring(at, at + PIECE));
      }
    }
  }

  public boolean areIn(String text) {
    return areIn(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Whether any nine characters of a marker are in these bytes, which may be under gzip. */
  public boolean areIn(byte[] stored) {
    byte[] bytes = unzipped(stored);
    // White space is dropped, as a dump or a wrapped line has it between the digits.
    String text = new String(bytes, ISO_8859_1).replaceAll("[\\s,]", "").toUpperCase(Locale.ROOT);
    String nibbles = hex(bytes);
    return pieces.stream()
        .flatMap(
            piece ->
                Stream.of(
                    piece.toUpperCase(Locale.ROOT),
                    hex(piece.getBytes(ISO_8859_1)),
                    hex(piece.getBytes(Charset.forName("IBM037")))))
        .anyMatch(form -> text.contains(form) || nibbles.contains(form));
  }

  /** The files under a folder that hold a marker. */
  public List<Path> filesUnder(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (areIn(Files.readAllBytes(file))) {
          found.add(folder.relativize(file));
        }
      }
    }
    return found;
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }

  private static byte[] unzipped(byte[] bytes) {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
      return in.readAllBytes();
    } catch (IOException notGzip) {
      return bytes;
    }
  }
}
