/** Bad input. The message names the place, the cause and the mend, and nothing has changed. */
export class YureError extends Error {
  override name = 'YureError';
}
