package io.zferry.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.zferry.error.Reason;
import java.io.IOException;
import java.io.StringWriter;

/** Writes a line of a rejects file, for a load's record or an export's row. */
public final class RejectJson {
  private static final int VERSION = 1;
  private static final JsonFactory JSON = new JsonFactory();

  /** Writes some members of the line's object. */
  public interface Members {
    void write(JsonGenerator json) throws IOException;
  }

  private RejectJson() {}

  /** The line without its line end: where the reject came from, why, and what it held. */
  public static String line(
      Members origin, String field, String picture, Reason reason, Members contents)
      throws IOException {
    StringWriter line = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(line)) {
      json.writeStartObject();
      origin.write(json);
      json.writeStringField("field", field);
      json.writeStringField("picture", picture);
      json.writeStringField("problem", reason.problem());
      json.writeStringField("reason", reason.text());
      contents.write(json);
      json.writeNumberField("version", VERSION);
      json.writeEndObject();
    }
    return line.toString();
  }
}
