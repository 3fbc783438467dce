package io.zferry.bqsh.data;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.zferry.bqsh.data.Copybooks.Described;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.step.StepContext;
import io.zferry.error.ZferryException;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Name;
import io.zferry.layout.Overlays;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Turns the successor's transcoder configuration into reading options, or refuses a part by name.
 */
public final class TranscodeConfiguration {
  public static final String FLAG = "--transcode-configuration";

  private final String file;
  private final Layout layout;
  private final List<Item> items;
  private final Map<String, String> columns = new LinkedHashMap<>();
  private ReadOptions options;

  private TranscodeConfiguration(String file, Described described) {
    this.file = file;
    layout = described.layout();
    items =
        layout
            .walk()
            .filter(item -> !(item instanceof Overlays) && item.firstName().column() != null)
            .toList();
    options = described.options();
  }

  /** The copybook with the options that the flag's file gives, if there is one. */
  public static Described apply(Described described, Arguments arguments, StepContext step)
      throws IOException {
    Optional<DataPath> path = arguments.text(FLAG).map(DataPath::of);
    return path.isEmpty() ? described : apply(described, path.get().name(), path.get().text(step));
  }

  static Described apply(Described described, String file, String json) {
    TranscodeConfiguration configuration = new TranscodeConfiguration(file, described);
    try {
      configuration.read(JsonParser.parseString(json));
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | PatternSyntaxException wrong) {
      throw ZferryException.setup(
          "%s is not a transcoder configuration: %s",
          file, String.valueOf(wrong.getMessage()).lines().findFirst().orElse(""));
    }
    return new Described(described.copybook(), configuration.options);
  }

  private void read(JsonElement json) {
    JsonObject root =
        members(
            json,
            "",
            "field_overrides field_suffixes transformations header_records_to_skip record_filter_condition schema_validation_mode");
    if (root.has("schema_validation_mode")
        && !text(root, "schema_validation_mode").equals("DEFAULT")) {
      throw refusal("schema_validation_mode " + text(root, "schema_validation_mode"));
    }
    for (JsonElement each : list(root, "field_overrides")) {
      JsonObject override = members(each, "field_overrides.", "field modifier");
      modify(text(override, "field"), required(override, "modifier"));
    }
    for (JsonElement each : list(root, "field_suffixes")) {
      JsonObject rule = members(each, "field_suffixes.", "suffix modifier");
      Pattern ending = Pattern.compile("(?i).*[-_]" + Pattern.quote(text(rule, "suffix")));
      items.stream()
          .map(Item::firstName)
          .filter(name -> ending.matcher(name.cobol()).matches())
          .map(Name::path)
          .distinct()
          .forEach(field -> modify(field, required(rule, "modifier")));
    }
    list(root, "transformations").forEach(this::transform);
    columns.forEach(
        (field, column) -> options = options.with(ReadOption.RENAME, field + "=" + column));
    if (root.has("header_records_to_skip") && !text(root, "header_records_to_skip").equals("0")) {
      options = options.with(ReadOption.HEADER, text(root, "header_records_to_skip"));
    }
    if (root.has("record_filter_condition") && !text(root, "record_filter_condition").isBlank()) {
      options = options.with(ReadOption.WHERE, text(root, "record_filter_condition"));
    }
  }

  private void modify(String field, JsonElement json) {
    JsonObject modifier =
        members(
            json, "the modifier ", "filler bytes varlen string format_date format_timestamp chain");
    for (String kind : modifier.keySet()) {
      String known =
          switch (kind) {
            case "string" -> "encoding";
            case "chain" -> "modifiers";
            case "format_date", "format_timestamp" -> "formats";
            default -> "";
          };
      JsonObject settings = members(modifier.get(kind), kind + ".", known);
      switch (kind) {
        case "filler" -> leaveOut(field);
        case "bytes" -> options = options.with(ReadOption.BYTES, field);
        case "varlen" -> options = options.with(ReadOption.VARCHAR, field);
        case "string" ->
            options = options.with(ReadOption.FIELD_ENCODING, field + "=" + text(settings, known));
        case "chain" -> list(settings, known).forEach(inner -> modify(field, inner));
        default ->
            options =
                options.with(
                    kind.equals("format_date") ? ReadOption.DATE : ReadOption.TIMESTAMP,
                    field + "=" + pattern(kind, settings));
      }
    }
  }

  /** The connector keeps the other views of a redefined field, which omitting it would not. */
  private void leaveOut(String field) {
    String name = field.substring(field.lastIndexOf('.') + 1).replace('_', '-');
    boolean hasViews =
        layout
            .walk()
            .filter(Overlays.class::isInstance)
            .flatMap(Item::walk)
            .anyMatch(item -> item.firstName().cobol().replace('_', '-').equalsIgnoreCase(name));
    options = options.with(hasViews ? ReadOption.FILLER : ReadOption.OMIT, field);
  }

  private String pattern(String kind, JsonObject settings) {
    JsonArray formats = list(settings, "formats");
    if (formats.size() != 1) {
      throw refusal(kind + " with " + formats.size() + " formats");
    }
    return text(members(formats.get(0), kind + ".formats.", "format"), "format");
  }

  private void transform(JsonElement json) {
    JsonObject transformation = members(json, "the transformation ", "exclude rename");
    if (transformation.has("exclude")) {
      leaveOut(text(members(transformation.get("exclude"), "exclude.", "field"), "field"));
    }
    if (transformation.has("rename")) {
      JsonObject rename = members(transformation.get("rename"), "rename.", "find replace");
      Pattern find = Pattern.compile(text(rename, "find"));
      for (Name name : items.stream().map(Item::firstName).distinct().toList()) {
        Matcher found = find.matcher(columns.getOrDefault(name.path(), name.cobol()));
        if (found.find()) {
          columns.put(
              name.path(), replaced(found, rename.has("replace") ? text(rename, "replace") : ""));
        }
      }
    }
  }

  private String replaced(Matcher found, String replacement) {
    try {
      return found.replaceAll(replacement);
    } catch (IllegalArgumentException | IndexOutOfBoundsException wrong) {
      throw ZferryException.setup(
          "%s: the replacement \"%s\" does not fit its pattern.", file, replacement);
    }
  }

  /** An object's members, under their names in snake case. One that is not known is refused. */
  private JsonObject members(JsonElement json, String place, String known) {
    JsonObject members = new JsonObject();
    for (Map.Entry<String, JsonElement> member : json.getAsJsonObject().entrySet()) {
      String name = member.getKey().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
      if (!List.of(known.split(" ")).contains(name)) {
        throw refusal(place + member.getKey());
      }
      members.add(name, member.getValue());
    }
    return members;
  }

  private static JsonArray list(JsonObject parent, String name) {
    return parent.has(name) ? parent.get(name).getAsJsonArray() : new JsonArray();
  }

  private String text(JsonObject parent, String name) {
    return required(parent, name).getAsString();
  }

  private JsonElement required(JsonObject parent, String name) {
    if (!parent.has(name)) {
      throw ZferryException.setup("%s: %s lacks \"%s\".", file, parent, name);
    }
    return parent.get(name);
  }

  private ZferryException refusal(String part) {
    return ZferryException.setup(
        "%s: %s is not supported. Remove it, or use the options of the ZFERRY procedure.",
        file, part);
  }
}
