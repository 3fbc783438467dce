package io.zferry.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.decode.Reject;
import io.zferry.text.RejectJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * The rejects file: one JSON object a line, with the record's bytes, so that it can be read again.
 */
public final class RejectsFile {
  private static final String START = "{\"record\":";

  private RejectsFile() {}

  /** A reject's line, without the line end. */
  public static String line(String file, Reject reject) throws IOException {
    return RejectJson.line(
        json -> {
          json.writeNumberField("record", reject.record());
          json.writeNumberField("offset", reject.offset());
          json.writeStringField("file", file);
        },
        reject.field(),
        reject.picture(),
        reject.reason(),
        json -> {
          json.writeNumberField("fieldOffset", reject.fieldOffset());
          json.writeNumberField("fieldLength", reject.fieldLength());
          json.writeStringField("bytes", reject.hex());
          List<String> masked = reject.masked().fields();
          if (!masked.isEmpty()) {
            json.writeFieldName("masked");
            json.writeArray(masked.toArray(String[]::new), 0, masked.size());
            json.writeStringField("maskFingerprint", reject.masked().fingerprint());
          }
        });
  }

  /** Copies one range's lines, and numbers them from the start of their file. */
  public static void renumber(BufferedReader lines, long earlierRecords, OutputStream out)
      throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      int comma = line.indexOf(',');
      long number = Long.parseLong(line, START.length(), comma, 10) + earlierRecords;
      out.write((START + number).getBytes(UTF_8));
      out.write(line.substring(comma).getBytes(UTF_8));
      out.write('\n');
    }
  }
}
