export function OpenMenu() {
  return null;
}
