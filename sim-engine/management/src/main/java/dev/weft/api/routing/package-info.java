/** Public: what a user's own routing engine implements and is given. */
package dev.weft.api.routing;
