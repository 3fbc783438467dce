package io.zferry.encode;

import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.text.RejectJson;
import java.io.IOException;
import java.io.Serializable;

/**
 * A row that gives no record.
 *
 * @param row its number from 1
 * @param field the path of the item at fault, or empty where it is the whole record
 * @param values the whole row, as a JSON object
 */
public record RowReject(long row, String field, String picture, Reason reason, String values)
    implements Serializable {

  /** The message, without the source's name. */
  public Message describe() {
    return Message.of("row %d: %s", row, fault());
  }

  /** The item and what is wrong with it. */
  public Message fault() {
    String item = picture.isEmpty() ? field : field + ", " + picture;
    return Message.of("%s%s", item.isEmpty() ? "" : item + ": ", reason.message());
  }

  /** Its line in a rejects file, without the line end. */
  public String line(String source) throws IOException {
    return RejectJson.line(
        json -> {
          json.writeNumberField("row", row);
          json.writeStringField("source", source);
        },
        field,
        picture,
        reason,
        json -> {
          json.writeFieldName("values");
          json.writeRawValue(values);
        });
  }
}
