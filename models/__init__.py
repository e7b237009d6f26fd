"""How the model is made: data, the network in torch, training, export and evaluation."""
