declare module 'yure.wasm' {
  /** The compiled module, which build.sh puts into the bundle. */
  const base64: string;
  export default base64;
}
