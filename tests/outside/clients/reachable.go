package main

import (
	"context"
	"fmt"
	"log"
	"os"

	wayfare "example.com/clients/wayfare"
)

func main() {
	settings := wayfare.NewConfiguration()
	settings.Servers = wayfare.ServerConfigurations{{URL: os.Args[1]}}
	request := wayfare.ReachableRequest{Grid: []string{".W", ".."}}
	call := wayfare.NewAPIClient(settings).MazeAPI.MazeReachable(context.Background())
	answer, _, err := call.ReachableRequest(request).Execute()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Reachable)
}
