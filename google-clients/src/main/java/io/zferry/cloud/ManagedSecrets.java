package io.zferry.cloud;

import com.google.api.services.secretmanager.v1.SecretManager;
import com.google.api.services.secretmanager.v1.model.AccessSecretVersionResponse;
import io.zferry.options.SecretName;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** Reads from Secret Manager. */
public final class ManagedSecrets {
  private static final Pattern LOCATION = Pattern.compile("projects/[^/]+/locations/([^/]+)/");

  private ManagedSecrets() {}

  public static byte[] read(GoogleAccess google, SecretName name) {
    Matcher location = LOCATION.matcher(name.text());
    boolean regional = location.lookingAt();
    // A regional secret is served by its region's endpoint alone.
    String root =
        regional
            ? "https://secretmanager." + location.group(1) + ".rep.googleapis.com/"
            : SecretManager.DEFAULT_ROOT_URL;
    SecretManager api =
        new SecretManager.Builder(google.transport(), google.jsonFactory(), google.initializer())
            .setRootUrl(google.rootUrl(root))
            .setApplicationName("zferry")
            .build();
    String version =
        name.text().matches(".*/secrets/[^/]+/versions/.*")
            ? name.text()
            : name + "/versions/latest";
    return Retries.call(
        google,
        "Reading the secret " + name,
        () ->
            validated(
                regional
                    ? api.projects().locations().secrets().versions().access(version).execute()
                    : api.projects().secrets().versions().access(version).execute()));
  }

  /** A damaged secret is fetched again, since trying a wrong password could lock the account. */
  private static byte[] validated(AccessSecretVersionResponse response) throws IOException {
    byte[] bytes = Objects.requireNonNullElse(response.getPayload().decodeData(), new byte[0]);
    Long stated = response.getPayload().getDataCrc32c();
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    if (stated != null && stated != checksum.getValue()) {
      throw new IOException("the secret was damaged in transit");
    }
    return bytes;
  }
}
