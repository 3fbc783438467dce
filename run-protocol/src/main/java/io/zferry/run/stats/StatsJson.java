package io.zferry.run.stats;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.zferry.error.ZferryException;
import java.math.BigDecimal;
import java.util.List;

/** The sidecar's stored form. Totals are strings, because most JSON readers round numbers. */
public final class StatsJson {
  private static final Gson GSON =
      new GsonBuilder()
          .setPrettyPrinting()
          .disableHtmlEscaping()
          .registerTypeAdapter(
              BigDecimal.class,
              (JsonSerializer<BigDecimal>)
                  (total, type, context) -> new JsonPrimitive(total.toPlainString()))
          .create();
  private static final List<String> REQUIRED =
      List.of("version", "recordsRead", "recordsWritten", "recordsRejected", "inputs", "tables");

  private StatsJson() {}

  public static String write(RunStats stats) {
    return GSON.toJson(stats) + "\n";
  }

  public static RunStats read(String text) {
    try {
      JsonObject json = GSON.fromJson(text, JsonObject.class);
      JsonElement version = json == null ? null : json.get("version");
      if (version != null && !version.equals(new JsonPrimitive(RunStats.VERSION))) {
        throw ZferryException.setup(
            "The stats file has version "
                + version
                + ", and this zferry reads version "
                + RunStats.VERSION
                + ". Use the same release on both sides.");
      }
      for (String name : REQUIRED) {
        if (json == null || !json.has(name) || json.get(name).isJsonNull()) {
          throw new JsonParseException("it has no " + name);
        }
      }
      return GSON.fromJson(json, RunStats.class);
    } catch (JsonParseException | NumberFormatException e) {
      throw new ZferryException(
          ZferryException.Kind.DATA, "The stats file is damaged: " + e.getMessage(), e);
    }
  }
}
