/**
 * Events that are objects of Jackson, Avro or Protobuf, for {@code Notification.from}. Those
 * libraries are optional: an adapter is loaded only when an object of its library is met. In all
 * three, bytes are their text in base64. Not part of the API.
 */
package io.canopy.format.adapter;
