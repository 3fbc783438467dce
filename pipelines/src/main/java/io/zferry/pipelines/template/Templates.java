package io.zferry.pipelines.template;

import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.SecretName;
import io.zferry.pipelines.runner.Runners;
import io.zferry.read.InputFiles;
import io.zferry.warehouse.BigQueryWarehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.extensions.gcp.options.GcpOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;

/** What every template's main class needs. */
public final class Templates {
  private Templates() {}

  /**
   * Reads the launcher's arguments, and makes gs:// paths work. An empty parameter is not given.
   */
  public static <T extends TemplateOptions> T options(Class<T> template, String... arguments) {
    Map<String, String> properties = new HashMap<>();
    Parameter.own(template).forEach(own -> properties.put(own.name(), own.property()));
    boolean reads = ReadingOptions.class.isAssignableFrom(template);
    List<String> forBeam = new ArrayList<>();
    List<String> settings = new ArrayList<>();
    for (String argument : arguments) {
      String[] parts = argument.replaceFirst("^--", "").split("=", 2);
      String value = parts.length == 2 ? parts[1] : "true";
      Optional<ReadOption<?>> reading = ReadOption.named(parts[0]).filter(option -> reads);
      if (value.isEmpty()) {
        continue;
      }
      if (properties.containsKey(parts[0])) {
        forBeam.add("--" + properties.get(parts[0]) + "=" + value);
      } else if (reading.isPresent()) {
        (reading.get().arity() == ReadOption.Arity.REPEATED ? list(value) : List.of(value))
            .forEach(each -> settings.add(parts[0] + "=" + each));
      } else {
        forBeam.add(argument);
      }
    }
    T options = PipelineOptionsFactory.fromArgs(forBeam.toArray(String[]::new)).as(template);
    if (!settings.isEmpty()) {
      options.as(ReadingOptions.class).setReadingSettings(settings);
    }
    Runners.registerFileSystems(options);
    return options;
  }

  /** The items of a parameter that is a list. */
  public static List<String> list(@Nullable String parameter) {
    return Stream.of(Objects.requireNonNullElse(parameter, "").split(Parameter.SEPARATOR))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** The options file's reading options, and then those that are parameters. */
  public static ReadOptions readOptions(ReadingOptions options) throws IOException {
    String file = options.getOptionsFile();
    List<ReadOptions.Setting> settings =
        Objects.requireNonNullElse(options.getReadingSettings(), List.<String>of()).stream()
            .map(setting -> setting.split("=", 2))
            .map(parts -> new ReadOptions.Setting(parts[0], parts[1]))
            .toList();
    ReadOptions all =
        (file == null ? ReadOptions.DEFAULTS : InputFiles.options(file))
            .and(new ReadOptions(settings));
    requireManagedKey(all.get(ReadOption.MASK_KEY));
    return all;
  }

  /** Refuses a key that only the launcher could read. */
  static void requireManagedKey(Optional<SecretName> key) {
    if (key.isPresent() && !key.get().isManaged()) {
      throw ZferryException.setup(
          "workers can read %s only from Secret Manager.", ReadOption.MASK_KEY);
    }
  }

  /** BigQuery in the job's project: as the launcher here, and on each worker as that worker. */
  public static BigQueryWarehouse bigQuery(TemplateOptions options) {
    return new BigQueryWarehouse(
        Runners.access(options, options.getGoogleEndpoint()),
        options.as(GcpOptions.class).getProject(),
        null,
        null);
  }
}
