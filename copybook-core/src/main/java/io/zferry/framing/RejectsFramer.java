package io.zferry.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import io.zferry.masking.Masked;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The records of a rejects file, so that they can be loaded once the cause is corrected. */
final class RejectsFramer extends LineFramer {
  private final ObjectMapper json = new ObjectMapper();
  private Masked masked = Masked.NOTHING;

  RejectsFramer(Window in) {
    super(in, CodePage.UTF8, 3 * Limits.RECORD_LENGTH);
  }

  @Override
  public boolean next() throws IOException {
    do {
      if (!super.next()) {
        return false;
      }
    } while (length == 0);
    try {
      JsonNode line = json.readTree(new String(data, start, length, UTF_8));
      byte[] record = HexFormat.of().parseHex(line.required("bytes").asText());
      List<String> fields = new ArrayList<>();
      line.path("masked").forEach(field -> fields.add(field.asText()));
      masked = new Masked(fields, line.path("maskFingerprint").asText());
      if (record.length == 0 && !fields.isEmpty()) {
        throw new FramingException(
            offset,
            "the bytes of this record were withheld, so it cannot be loaded from here. Remove the line, and take the record from its dataset.");
      }
      data = Arrays.copyOf(record, record.length + Words.SLACK);
      start = 0;
      length = record.length;
      return true;
    } catch (JacksonException | IllegalArgumentException wrong) {
      throw new FramingException(
          offset, "this line is not a JSON object with hexadecimal \"bytes\".");
    }
  }

  @Override
  public Masked masked() {
    return masked;
  }
}
