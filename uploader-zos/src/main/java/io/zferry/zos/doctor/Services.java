package io.zferry.zos.doctor;

import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.auth.oauth2.UserCredentials;
import io.zferry.cloud.GoogleAccess;
import java.util.function.Function;

/** Google Cloud as one identity reaches it. */
public record Services(Function<String, GoogleAccess> endpoints, String project) {
  /** Access to a service, such as {@code storage}. */
  public GoogleAccess to(String service) {
    return endpoints.apply(service);
  }

  /** The caller as IAM names it, or a placeholder where the credentials do not say who it is. */
  public String member() {
    GoogleCredentials credentials = to("storage").credentials();
    return credentials instanceof ServiceAccountCredentials key
        ? "serviceAccount:" + key.getClientEmail()
        : credentials instanceof UserCredentials ? "user:YOUR_EMAIL" : "YOUR_PRINCIPAL";
  }
}
