package io.zferry.cloud;

import com.google.api.client.json.JsonParser;
import com.google.api.client.json.gson.GsonFactory;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Fails on a JSON reply that is cut short. Google's parser takes the end of the input for the end
 * of the object, so a broken connection would give a listing that lacks its items or its next page.
 */
final class WholeJsonFactory extends GsonFactory {
  static final WholeJsonFactory INSTANCE = new WholeJsonFactory();

  private WholeJsonFactory() {}

  @Override
  public JsonParser createJsonParser(Reader reader) {
    // The parser stops at the closing brace, so it reaches the end only if that is missing.
    return super.createJsonParser(
        new FilterReader(reader) {
          @Override
          public int read(char[] buffer, int offset, int length) throws IOException {
            try {
              int count = in.read(buffer, offset, length);
              if (count < 0) {
                throw new EOFException();
              }
              return count;
            } catch (EOFException cutShort) {
              throw new IOException("the reply ended early");
            }
          }
        });
  }
}
