package io.zferry.zos.doctor;

import com.google.api.client.http.GenericUrl;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.ServiceFailure;
import io.zferry.error.ZferryException;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Checks that Google can be reached, and accepts the credentials. */
public final class AccessChecks {
  private static final int TIMEOUT_MILLIS = 20_000;

  private final Services services;

  public AccessChecks(Services services) {
    this.services = services;
  }

  /** Sends one request without a token to each service. Any HTTP answer proves the route. */
  public String network(List<String> names) {
    Set<String> roots = new LinkedHashSet<>();
    for (String name : names) {
      GoogleAccess access = services.to(name);
      String root = access.rootUrl("https://" + name + ".googleapis.com/");
      try {
        if (roots.add(root)) {
          access
              .transport()
              .createRequestFactory()
              .buildGetRequest(new GenericUrl(root))
              .setConnectTimeout(TIMEOUT_MILLIS)
              .setReadTimeout(TIMEOUT_MILLIS)
              .setFollowRedirects(false)
              .setThrowExceptionOnExecuteError(false)
              .execute()
              .ignore();
        }
      } catch (IOException failed) {
        throw ZferryException.setup("%s cannot be reached: %s", root, failed.toString());
      }
    }
    return "Reached " + String.join(", ", roots);
  }

  public String signIn() {
    try {
      services.to("storage").credentials().refresh();
    } catch (IOException failed) {
      throw ServiceFailure.of("Getting a token", failed);
    }
    return "Google issued a token.";
  }
}
