package io.zferry.convert;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.zferry.batch.Column;
import io.zferry.batch.ColumnBuilder;
import io.zferry.error.Reason;
import io.zferry.schema.ColumnType;
import io.zferry.text.CellText;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Reads groups and tables from JSON text, into columns of their shape whose values are all text.
 */
final class JsonCells implements Converter {
  private final ColumnType source;
  private final String path;
  private final ColumnBuilder builder;
  private final JsonReader reader;

  JsonCells(ColumnType source, ColumnType target, String path) {
    this.source = source;
    this.path = path;
    builder = new ColumnBuilder(JsonReader.asText(target));
    reader = JsonReader.ofCells(builder);
  }

  ColumnType type() {
    return builder.type();
  }

  @Override
  public Column convert(Column column, ConversionErrors errors) {
    for (int row = 0; row < column.size(); row++) {
      if (!column.isNull(row)) {
        read(CellText.of(source, column, row), row, errors);
      }
      if (builder.size() == row) {
        builder.addNull();
      }
    }
    return builder.build();
  }

  private void read(String text, int row, ConversionErrors errors) {
    try (JsonParser json = JsonReader.JSON.createParser(text)) {
      reader.readWhole(json);
    } catch (JsonProcessingException wrong) {
      errors.refuse(
          row,
          path,
          "",
          Reason.of(
              "%s is not valid JSON for this item: %s.",
              ConversionErrors.quoted(text), wrong.getOriginalMessage()));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
