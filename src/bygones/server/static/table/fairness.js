export { showFairness } from "../online/fairness.js";
