package io.zferry.cloud;

import com.google.api.client.http.HttpExecuteInterceptor;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpUnsuccessfulResponseHandler;
import com.google.auth.oauth2.GoogleCredentials;
import java.io.IOException;
import java.util.ArrayList;
import java.util.function.Consumer;

/** Signs one HTTP request, and sends it again with a new access token if the old one is refused. */
final class RequestSigner implements HttpExecuteInterceptor, HttpUnsuccessfulResponseHandler {
  private static final int UNAUTHORIZED = 401;
  private static final int MOST_NEW_TOKENS = 4;

  private final GoogleCredentials credentials;
  private final Consumer<String> log;
  private int refusals;

  RequestSigner(GoogleCredentials credentials, Consumer<String> log) {
    this.credentials = credentials;
    this.log = log;
  }

  @Override
  public void intercept(HttpRequest request) throws IOException {
    if (refusals > 0) {
      credentials.refresh();
    }
    credentials
        .getRequestMetadata(request.getUrl().toURI())
        .forEach((name, values) -> request.getHeaders().put(name, new ArrayList<>(values)));
  }

  @Override
  public boolean handleResponse(HttpRequest request, HttpResponse response, boolean repeatable) {
    // Credentials of the base class are only an access token, and cannot get another.
    boolean renewable = credentials.getClass() != GoogleCredentials.class;
    if (!repeatable
        || !renewable
        || response.getStatusCode() != UNAUTHORIZED
        || ++refusals > MOST_NEW_TOKENS) {
      return false;
    }
    log.accept(request.getUrl().getHost() + " refused the access token. Retrying with a new one.");
    return true;
  }
}
