package shop

fun HomeBinding.showOrder(icon: Int) = sortOrder.setImageResource(icon)

@Composable
fun Filter(onClick: () -> Unit) = IconButton(onClick, Modifier.testTag("filter")) { Icon(Icons.Filled.List, null) }
